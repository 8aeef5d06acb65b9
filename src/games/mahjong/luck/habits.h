/* The reference that plays for an unknown player in rollouts. It draws each move with the chance
 * that the player would make it, by a multinomial logit that it learns one decision at a time. */
#pragma once

#include "games/luck.h"

extern const Reference mahjong_reference;
