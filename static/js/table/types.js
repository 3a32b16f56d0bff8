// The shapes of the protocol's doc, for the type checker. Nothing here runs. A shape that differs between the games has
// the fields of all, and each game reads only its own.

/** @typedef {import("../lib/cards.js").Deck} Deck */
/** @typedef {"snap" | "pot"} Word */
/** @typedef {"all_cards" | "stalemate" | "draw" | "time" | "last_pair" | "last_in" | "flip_limit" | "abandoned" | "stopped"} EndReason */

/**
 * @typedef {object} Called
 * @property {"called"} type
 * @property {number} seat
 * @property {Word} word
 * @property {number} flip
 * @property {"right" | "late" | "wrong"} verdict
 * @property {number} claimed_ms
 * @property {number} observed_ms
 * @property {number} credited_ms
 * @property {number | null} [allowance_ms]
 * @property {number | null} [handicap_ms]
 */

/**
 * @typedef {{seq: number, at_ms: number} & (
 *   | {type: "dealt", dealer: number}
 *   | {type: "recycled" | "out" | "left", seat: number}
 *   | {type: "flipped", seat: number, card: string, auto: boolean}
 *   | Called
 *   | {type: "won", seat: number, cards: string[]}
 *   | {type: "tied", seats: number[], cards: string[]}
 *   | {type: "scored", flip: number, quickest: number[], stars: number[]}
 *   | {type: "paid", seat: number, to: number}
 *   | {type: "paused" | "resumed" | "redealt"}
 *   | {type: "ended", reason: EndReason, winners: number[]}
 * )} MatchEvent
 */

/** @typedef {{down: number, up: number, top: string | null}} Piles */
/** @typedef {{turn: number | null, seats: Piles[], pot: {size: number, top: string | null}}} OwnPiles */
/** @typedef {{flip: number, pile: string[], middle: {size: number, top: string[]}} & OwnPiles} Cards */
/** @typedef {{group: number, text: string, draw?: string, picture?: string, lang?: string}} Face */
/** @typedef {{title: string, sum?: number, cards: Record<string, Face>}} MatchDeck */

/**
 * @typedef {object} State
 * @property {number} dealer
 * @property {number[]} stars
 * @property {number} scored
 * @property {number} buried
 * @property {number[]} out
 * @property {number[]} left
 * @property {number[]} handicaps
 * @property {number} flip_at_ms
 * @property {boolean} paused
 */

/**
 * @typedef {object} RaceCall
 * @property {number} seq
 * @property {number} seat
 * @property {number} press_ms
 * @property {number} handicap_ms
 * @property {number} moment_ms
 * @property {number} arrival_ms
 */

/** @typedef {{piles: number[], pot: boolean}} Pair The seats whose piles pair, and whether the pot does. */
/** @typedef {Pair & {cards: string[], calls: RaceCall[]}} Race */
/** @typedef {{why: "no_pair" | "wrong_word" | "too_quick", saw: number, cards?: string[]}} Mistake */
/** @typedef {{ending: string, winners: number[]}} Outcome */

/**
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {number} seq
 * @property {MatchEvent} event
 * @property {Cards} table
 * @property {State} state
 * @property {Race} [race]
 * @property {Mistake} [mistake]
 * @property {{card: number, of: number}} [payment] Where a mistake costs several cards.
 * @property {number} [cost] The cards that go under the pile for a mistake.
 * @property {Outcome} [outcome]
 */

/**
 * @typedef {object} Options
 * @property {string} [game]
 * @property {string} [deck]
 * @property {number} pairs
 * @property {"call" | "slap"} mode
 * @property {number} tie_ms
 * @property {number} pace_ms
 * @property {number} flip_timeout_ms
 * @property {number} time_limit_s
 * @property {number} ranks
 * @property {boolean} comeback
 * @property {boolean} even
 * @property {boolean} [sandwich]
 * @property {boolean} [jacks]
 * @property {boolean} [tens]
 */

/**
 * @typedef {object} RoomSeat
 * @property {number} number
 * @property {number} occupant
 * @property {string} name
 * @property {string} animal
 * @property {string | null} bot
 * @property {boolean} ghost
 * @property {boolean} connected
 * @property {boolean} left
 * @property {boolean} held
 * @property {number} handicap_ms
 * @property {boolean} creator
 * @property {boolean} owner
 * @property {number} wins
 */

/**
 * @typedef {object} You
 * @property {boolean} creator
 * @property {boolean} owner
 * @property {boolean} paused
 * @property {number | null} pauses_left
 * @property {boolean} finding
 * @property {boolean} may_rematch
 * @property {"play" | "watch" | null} next
 * @property {{player: number, name: string}[]} removed
 */

/**
 * @typedef {object} Room
 * @property {"room"} type
 * @property {string} game
 * @property {string} code
 * @property {"waiting" | "playing" | "paused" | "ended"} status
 * @property {number} size
 * @property {number} min_players
 * @property {"public" | "link" | "private"} visibility
 * @property {boolean} locked
 * @property {boolean} self_starting
 * @property {boolean} junior
 * @property {string | null} unrated Why it is not rated.
 * @property {MatchDeck | null} deck The socket leaves it out if the page has it.
 * @property {string} deck_id
 * @property {Options} options
 * @property {RoomSeat[]} seats
 * @property {string | null} creator
 * @property {string | null} [class]
 * @property {number | null} [round]
 * @property {number} watchers
 * @property {number | null} countdown_ms
 * @property {boolean} stalled
 * @property {{by: string | null, resume_in_ms: number, held: boolean} | null} pause
 * @property {string | null} rematch
 * @property {You} you
 */

/** @typedef {{id: number, name: string, animal: string}} Member */

/**
 * @typedef {object} ClassState
 * @property {"waiting" | "playing" | "between" | "ended"} status
 * @property {number} round
 * @property {number} rounds
 * @property {number} players
 * @property {boolean} paused
 * @property {boolean} locked
 */

/** @typedef {ClassState & {match: string | null, at_table: boolean, you: (Member & {stars: number})[]}} Standing */

/** @typedef {{table: string | null, playing: boolean, here: number[], seated: number[], edition: string}} ClubNow */

/** @typedef {{type: "ping", n: number, rtt_ms: number | null, too_far: boolean}} Ping */

/**
 * @typedef {Frame | Room | Ping
 *   | {type: "hello", seat: number | null, seats: number[]}
 *   | ({type: "class"} & Standing)
 *   | ({type: "club"} & ClubNow)
 *   | {type: "clock", at_ms: number}
 *   | {type: "emoji", seat: number, emoji: string}
 *   | {type: "error", code: string, message: string}
 * } ServerMessage
 */

/** @typedef {{name: string, bot: boolean, animal?: string, ghost?: boolean, away?: boolean}} Player Who sits in a seat, with the name as it is shown. */

/**
 * @typedef {object} Setting
 * @property {Player[]} players In seat order.
 * @property {number[]} mine The first of them is drawn nearest.
 * @property {Deck} deck How this device draws playing cards.
 * @property {Options} [options]
 * @property {MatchDeck | null} [matchDeck] One pile's cards: a room's `deck`.
 * @property {boolean} [junior] Leave out the figures and the dealer.
 */

/** @typedef {Omit<Setting, "mine"> & {you: number | null}} Audience `you` is the seat to call "you", if any. */

export {};
