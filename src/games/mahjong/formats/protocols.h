/* mjai over standard input and output, in the dialect of Mortal and akochan, and in mjai.app's. A
 * script is start_game and one hand's masked events: start_kyoku holds all that earlier hands have
 * left, so a process can take up any game at the cost of one hand's replay. */
#pragma once

#include "games/protocol.h"

extern const Protocol mjai_protocol, mjai_app_protocol;
