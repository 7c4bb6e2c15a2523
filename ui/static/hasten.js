/**
 * Makes Plotly's quick redraw quicker, by sparing it chores that a drag has no need of. This leans
 * on its insides, so a browser test holds every experiment's quick redraw to a fresh drawing.
 */

/** Which attributes there are, and which of them hold arrays. @param {unknown} attributes */
function outline(attributes) {
  return JSON.stringify(attributes, (name, value) => {
    if (name && Array.isArray(value)) return value.length ? "array" : "empty";
    return typeof value === "object" ? value : "";
  });
}

/** For each trace, Plotly walks its whole schema to find the arrays. This remembers the answers. */
export function rememberArraySearches() {
  const search = Plotly.PlotSchema.findArrayAttributes;
  /** @type {Map<string, string[]>} */
  const found = new Map();
  Plotly.PlotSchema.findArrayAttributes = (/** @type {any} */ trace) => {
    const key = outline(trace._input) + trace.mode;
    if (!found.has(key)) found.set(key, search(trace));
    return [...(found.get(key) ?? [])];
  };
}

/**
 * Plotly works out every default afresh for each redraw. If only values have changed, this writes
 * them into what it worked out last time, and has the next redraw use that.
 * @param {any} plot @param {any[]} data @param {{shapes: any[], images: any[]}} layout
 */
export function keepDefaults(plot, data, { shapes, images }) {
  const { _fullData: traces, _fullLayout: whole } = plot;
  whole._skipDefaults = outline(data) === outline(plot.data);
  if (!whole._skipDefaults) return;
  data.forEach((trace, i) => overwrite(traces[i], { ...trace, _length: trace.x.length }));
  shapes.forEach((shape, i) => overwrite(whole.shapes[i], shape));
  images.forEach((image, i) => overwrite(whole.images[i], image));
}

/** Before a full drawing, which would otherwise keep old defaults or old axes. @param {any} plot */
export function endQuickRedraw(plot) {
  delete plot._fullLayout._skipDefaults;
  plot._transitioning = false;
}

/** A quick redraw leaves the error bars that it adds without a stroke. @param {any} plot */
export function paintNewErrorBars(plot) {
  if (plot.querySelector('.yerror:not([style*="stroke:"])')) plot._fullData[0]._module.style(plot);
}

/** @param {any} target @param {Record<string, any>} values */
function overwrite(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value?.constructor === Object) overwrite((target[name] ??= {}), value);
    else target[name] = value;
  }
}
