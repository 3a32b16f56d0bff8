// The one list of games, under the server's names for them.

import { grab } from "./grab/game.js";
import { onePile } from "./one-pile/game.js";
import { piles } from "./piles/game.js";

/** @import { Game } from "../table/game.js" */

/** @type {Record<string, Game>} */
const GAMES = { piles, one_pile: onePile, grab };

/** @type {(options: {game?: string}) => Game} Options that name no game are those of the piles game. */
export const gameOf = ({ game = "piles" }) => GAMES[game];
