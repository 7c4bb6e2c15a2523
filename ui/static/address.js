/** Links: a place and an experiment's values, as a query. */

import { isUpload } from "./data.js";

// As in lab/links.py.
const RESERVED = ["exp", "present", "reveal", "guess", "pin", "scene", "slide"];
// Streamlit's own.
const FOREIGN = ["embed", "embed_options"];

/** @param {string} query @returns {[Place, Values]} */
export function parse(query) {
  const given = new URLSearchParams(query);
  const count = (/** @type {string} */ name) =>
    /^\d{1,6}$/.test(given.get(name) ?? "") ? Number(given.get(name)) : null;
  const place = {
    exp: given.get("exp") ?? "",
    present: ["1", "true"].includes(given.get("present") ?? ""),
    reveal: count("reveal"),
    guess: given.get("guess")?.slice(0, 40) ?? "",
    pin: given.get("pin") ?? "",
    scenes: given.getAll("scene"),
    slide: count("slide") || 1,
  };
  const own = [...given].filter(([name]) => ![...RESERVED, ...FOREIGN].includes(name));
  return [place, Object.fromEntries(own)];
}

/** @param {Partial<Place>} place @param {Values} values */
export function format({ exp, present, reveal, guess, pin, scenes = [], slide }, values) {
  const query = new URLSearchParams({ ...(exp && { exp }), ...withoutTokens(values) });
  if (present) query.set("present", "1");
  if (reveal != null) query.set("reveal", String(reveal));
  if (guess) query.set("guess", guess);
  if (pin) query.set("pin", pin);
  if (scenes.length) query.set("slide", String(slide));
  for (const scene of scenes) query.append("scene", scene);
  return query.toString().replaceAll("%2C", ",");
}

/** An upload is for its sender alone, so its token never enters a link. @param {Values} values */
export function withoutTokens(values) {
  return Object.fromEntries(
    Object.entries(values).map(([name, text]) => [name, isUpload(text) ? "upload" : text]),
  );
}

/** A scene is `PAGE?query`. @param {string} scene */
export function splitScene(scene) {
  const [slug, ...rest] = scene.split("?");
  return { slug, query: rest.join("?") };
}
