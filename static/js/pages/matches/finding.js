// While somebody is looking for players, their page keeps asking where they belong.

import { wait } from "../../lib/requests.js";
import { post } from "../common/actions.js";

const EVERY_MS = 2000;

/**
 * @param {string} path
 * @param {() => boolean} stillLooking
 */
export async function keepLooking(path, stillLooking) {
  // The first wait lets people see who has come before their match starts.
  await wait(EVERY_MS);
  while (stillLooking()) {
    const url = await post(`${path}keep-looking/`);
    if (url && url !== path) return location.replace(`${url}?finding=1`);
    await wait(EVERY_MS);
  }
}
