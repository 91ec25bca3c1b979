#include "bot.h"

struct bot bot_create(struct dice dice) {
    return (struct bot){.dice = dice, .intent = amble_default_intent()};
}

// Levels are built along the axes, so these headings run exactly along walls and seams, and square into corners.
static xyz square_heading(const struct figure *figure, xyz heading, xyz up) {
    xyz square = figure_heading(figure, (xyz){round(heading.x), round(heading.y), round(heading.z)}, up);
    return xyz_length(square) > 0 ? square : heading;
}

static void change_mind(struct bot *bot, const struct figure *figure, xyz up) {
    struct dice *dice = &bot->dice;
    xyz move = random_heading(figure, up, dice);
    move = dice_chance(dice, 0.2) ? square_heading(figure, move, up) : move;
    move = dice_chance(dice, 0.1) ? xyz_scale(move, dice_between(dice, 0.05, 1)) : move;
    bool rests = dice_chance(dice, 0.06);
    bot->intent.move = xyz_rounded(rests ? (xyz){0, 0, 0} : move);
    bot->intent.run = dice_chance(dice, 0.4);
    bot->intent.sneak = dice_chance(dice, 0.05);
    bot->seconds = rests || dice_chance(dice, 0.25) ? dice_between(dice, 0.05, 0.6) : dice_between(dice, 0.6, 3);
    bot->turn = xyz_length(figure->plane) == 0 && dice_chance(dice, 0.2) ? dice_between(dice, -2.5, 2.5) : 0;
    bot->jump_gap = dice_chance(dice, 0.25) ? dice_between(dice, 0.2, 1.5) : 0;
    bot->jump_seconds = dice_between(dice, 0, bot->jump_gap);
}

void bot_think(struct bot *bot, const struct figure *figure, xyz up, double dt) {
    if (bot->seconds <= 0) {
        change_mind(bot, figure, up);
    }
    bot->seconds -= dt;
    if (bot->turn != 0) {
        xyz move = xyz_from(bot->intent.move);
        xyz turned = figure_heading(figure, xyz_along(move, xyz_cross(up, move), bot->turn * dt), up);
        bot->intent.move = xyz_rounded(xyz_scale(turned, xyz_length(move)));
    }
    bot->jump_seconds -= dt;
    if (bot->jump_seconds <= 0 && (bot->intent.jump || bot->jump_gap > 0)) {
        bot->intent.jump = !bot->intent.jump;
        bot->jump_seconds = bot->intent.jump ? dice_between(&bot->dice, 0.05, 0.4) : bot->jump_gap;
    }
}

void bot_insist(struct bot *bot, xyz heading, bool jumping, double seconds) {
    bot->intent.move = xyz_rounded(heading);
    bot->intent.sneak = false;
    bot->seconds = seconds;
    bot->turn = 0;
    bot->jump_gap = jumping ? 0.1 : 0;
    bot->jump_seconds = 0;
}
