<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="keep.png" width="128" height="16"/>
 <tile id="0" type="Stone"/>
 <tile id="1" type="OneWay">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Stone">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="Ladder">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="12" height="16"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Spikes">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="5" type="Ice"/>
 <tile id="6" type="Belt"/>
 <tile id="7" type="Water"/>
</tileset>
