// What a room's seats mean to the page.

import { gettext, isolated } from "../../lib/i18n.js";

/** @import { Player, Room, RoomSeat } from "../../table/types.js" */

const MAX_PLAYERS = 12;

/** @type {(seat: RoomSeat) => Player} */
export function playerIn({ name, animal, bot, ghost, left, connected }) {
  return {
    name: isolated(bot && !left && !ghost ? gettext(name) : name),
    animal,
    ghost,
    bot: Boolean(bot),
    away: !bot && !connected,
  };
}

/** @type {(room: Room) => boolean} Whether its rematch would seat somebody new. */
export const hasVacancy = ({ locked, seats }) => !locked && seats.length < MAX_PLAYERS;
