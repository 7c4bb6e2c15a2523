/** What Page Down and Page Up do: the layers, the proof, then the presets or a lecture's scenes. */

import { parse, splitScene } from "./address.js";

/** @typedef {{label: string, take: () => void}} Step */

/** The step forwards, if there is one. @param {import("./bench.js").Bench} bench @returns {Step | null} */
export function nextStep(bench) {
  const { place, outline } = bench;
  const { layers, proofSteps, presets } = outline;
  const last = layers.length + proofSteps;
  const reveal = place.reveal ?? (place.scenes.length ? last : layers.length);
  const layer = layers.findIndex(([name], index) => index >= reveal && isUsed(bench, name));
  if (layer >= 0)
    return { label: `Reveal ${layers[layer][1]}`, take: () => bench.move({ reveal: layer + 1 }) };
  if (Math.max(reveal, layers.length) < last) {
    const step = Math.max(reveal - layers.length, 0) + 1;
    return {
      label: `Proof, step ${step}`,
      take: () => bench.move({ reveal: layers.length + step }),
    };
  }
  if (place.scenes.length) return scene(bench, place.slide + 1);
  const preset = (bench.presetShown ?? -1) + 1;
  if (preset < presets.length)
    return { label: "Next preset", take: () => bench.usePreset(preset, last + 1) };
  const following = bench.outlines[bench.outlines.indexOf(outline) + 1];
  return following
    ? { label: `On to ${following.title}`, take: () => bench.choose(following, 0) }
    : null;
}

/** @param {import("./bench.js").Bench} bench @returns {Step | null} */
export function previousStep(bench) {
  const { place, outline } = bench;
  const { layers, proofSteps } = outline;
  const last = layers.length + proofSteps;
  if (place.scenes.length) {
    const opening = parse(splitScene(place.scenes[place.slide - 1] ?? "").query)[0].reveal;
    if (place.reveal === null || place.reveal <= (opening ?? last))
      return scene(bench, place.slide - 1);
  }
  const [reveal, preset] = [place.reveal ?? layers.length, bench.presetShown];
  if (reveal > last && preset)
    return { label: "Back", take: () => bench.usePreset(preset - 1, last + 1) };
  let before = Math.min(reveal - 1, last);
  while (before >= 0 && before < layers.length && !isUsed(bench, layers[before][0])) before--;
  return before < 0 ? null : { label: "Back", take: () => bench.move({ reveal: before }) };
}

/** @param {import("./bench.js").Bench} bench @param {number} slide @returns {Step | null} */
function scene(bench, slide) {
  const { scenes, present } = bench.place;
  if (slide < 1 || slide > scenes.length) return null;
  return {
    label: `Scene ${slide} of ${scenes.length}`,
    take: () => bench.go(scenes[slide - 1], { scenes, slide, present }),
  };
}

/** A layer with nothing in it at these settings would be a dead click.
 * @param {import("./bench.js").Bench} bench @param {string} layer */
function isUsed(bench, layer) {
  const frame = bench.session.reply?.frame;
  if (!frame) return true;
  const drawn = frame.charts.some(({ shapes }) =>
    shapes.some((shape) => [shape.layer, shape.until].includes(layer)),
  );
  return (
    drawn || [...frame.verdict, ...frame.readouts].some(({ layers }) => layers.includes(layer))
  );
}
