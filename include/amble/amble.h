// Amble, a character controller. This header brings in the whole core.
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <amble/base.h>
#include <amble/binding.h>
#include <amble/camera.h>
#include <amble/character.h>
#include <amble/character_desc.h>
#include <amble/commands.h>
#include <amble/draw.h>
#include <amble/dynamic.h>
#include <amble/level.h>
#include <amble/mover.h>
#include <amble/moves.h>
#include <amble/network.h>
#include <amble/planar.h>
#include <amble/reach.h>
#include <amble/source.h>
#include <amble/terrain.h>
#include <amble/tiles.h>
#include <amble/triggers.h>
#include <amble/units.h>
#include <amble/world.h>

#endif
