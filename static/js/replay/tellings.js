// What only a replay asks of a game. It is kept out of games.js, which the table's page has to carry.

import { gameOf } from "../games.js";
import { onePile } from "../one-pile/game.js";
import { onePileTelling } from "./one-pile.js";
import { pilesTelling } from "./piles.js";

/** @import { Options } from "../table/types.js" */
/** @import { Telling } from "./reel.js" */

/** @type {(options: Options) => Telling} */
export const tellingOf = (options) => (gameOf(options) === onePile ? onePileTelling : pilesTelling);
