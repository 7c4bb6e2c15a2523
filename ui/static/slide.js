/** The frame as a 16:9 slide: the question, the charts, the verdict and the settings. */

import { figure } from "./figure.js";
import { SLIDE_LOOK as look, textWidth } from "./look.js";
import { Plane, asText } from "./plane.js";
import { columnsOf, revealed, showingFor } from "./stage.js";

const [WIDTH, HEIGHT, MARGIN, GAP] = [1920, 1080, 60, 30];

/** @param {string} question @param {Frame} frame @param {Showing} showing @param {string} settings */
export async function slideSvg(question, frame, showing, settings) {
  const said = (/** @type {Clause[]} */ clauses) =>
    revealed(clauses, showing.hidden)
      .map(({ parts }) => parts.join(""))
      .join(" ");
  const heading = paragraph(question, 48, 700);
  const verdict = paragraph(said(frame.verdict), 34, 400);
  const footer = paragraph(`${said(frame.notes)} ${settings}`, 20, 400, "grey");
  const top = 36 + heading.height;
  const bottom = HEIGHT - 24 - footer.height - verdict.height - GAP;
  const parts = [heading.at(30), verdict.at(bottom + 12), footer.at(HEIGHT - 24 - footer.height)];

  const columns = columnsOf(frame.charts);
  const shares = columns.map(([first]) => frame.charts[first].width);
  const unit = (WIDTH - 2 * MARGIN - GAP * (columns.length - 1)) / shares.reduce((a, b) => a + b);
  let left = MARGIN;
  for (const [column, indices] of columns.entries()) {
    const [width, height] = [
      Math.floor(unit * shares[column]),
      Math.floor((bottom - top) / indices.length),
    ];
    for (const [row, index] of indices.entries()) {
      const shown = { ...showingFor(frame, index, showing), look, moving: false };
      const chart = await chartSvg(
        frame.charts[index],
        shown,
        showing.pinned?.charts[index],
        width,
        height,
      );
      parts.push(`<g transform="translate(${left} ${top + row * height})">${chart}</g>`);
    }
    left += width + GAP;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="${look.family}">
<desc>${asText(settings)}</desc><rect width="100%" height="100%" fill="${look.colours.paper}"/>${parts.join("\n")}</svg>`;
}

/** @param {Blob} svg @returns {Promise<Blob>} */
export async function asPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {Chart} chart @param {Showing} showing @param {Chart | undefined} pinned @param {number} width @param {number} height */
async function chartSvg(chart, showing, pinned, width, height) {
  const above = chart.title ? 1.5 * look.font : 0;
  const plane = new Plane(
    chart,
    { x: chart.x.range, y: chart.y.range },
    [width, height - above],
    look,
  );
  const address = await Plotly.toImage(figure(plane, showing, pinned), {
    format: "svg",
    ...plane.outer,
  });
  const title = `<text x="${width / 2}" y="${look.font}" text-anchor="middle" font-size="${look.font}" font-weight="600" fill="${look.colours.ink}">${asText(chart.title)}</text>`;
  return `${title}<g transform="translate(0 ${above})">${decodeURIComponent(address.slice(address.indexOf(",") + 1))}</g>`;
}

/** Text broken into lines across the slide. @param {string} text @param {number} size @param {number} weight */
function paragraph(text, size, weight, colour = "ink") {
  const lines = [""];
  for (const word of text.trim().split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (textWidth(longer, size, look, weight) > WIDTH - 2 * MARGIN) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  const at = (/** @type {number} */ top) =>
    lines
      .map(
        (line, index) =>
          `<text x="${MARGIN}" y="${top + size * (1 + 1.3 * index)}" font-size="${size}" font-weight="${weight}" fill="${look.colours[colour]}">${asText(line)}</text>`,
      )
      .join("");
  return { height: 1.3 * size * lines.length, at };
}
