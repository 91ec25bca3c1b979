// Which way a branch goes on a plain tick, which compilers guess badly among so many features.
#ifndef AMB_BASE_ODDS_H
#define AMB_BASE_ODDS_H

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect((condition), 0)
#define MOSTLY(condition) __builtin_expect((condition), 1)
#else
#define RARELY(condition) (condition)
#define MOSTLY(condition) (condition)
#endif

#endif
