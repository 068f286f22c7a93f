// Makes a logo into a panel's pixels. The browser does it, as only it can draw an SVG.

const CLEAR = 0.75; // the share of the picture's variance that two tones must account for
const EDGE_OF_INK = 0.4; // of the way from the ground's tone to the ink's, so thin lines survive

/**
 * Gives rows of `#` and `.`, and whether the logo is still likely to be known by them.
 * @type {(address: string, width: number, height: number) => Promise<{ rows: string[], isClear: boolean }>}
 */
export async function inOneBit(address, mostWidth, mostHeight) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode().catch(() => {});
  if (!image.naturalWidth) return { rows: [], isClear: false };
  const scale = Math.min(mostWidth / image.naturalWidth, mostHeight / image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.max(Math.round(side * scale), 1),
  );
  // A logo with no background of its own may be meant for a light one or a dark one.
  const [onWhite, onBlack] = ["#fff", "#000"].map((under) => greys(image, width, height, under));
  const tones = variance(onWhite) >= variance(onBlack) ? onWhite : onBlack;
  const middle = mean(tones);
  const sides = [tones.filter((tone) => tone <= middle), tones.filter((tone) => tone > middle)];
  if (sides.some((side) => !side.length)) return { rows: [], isClear: false };
  const corners = mean(
    [0, width - 1, tones.length - width, tones.length - 1].map((at) => tones[at]),
  );
  const [ground, ink] = (corners > middle ? [sides[1], sides[0]] : sides).map(mean);
  const pixels = tones.map((tone) => ((tone - ground) / (ink - ground) > EDGE_OF_INK ? "#" : "."));
  const rows = Array.from({ length: height }, (_, y) => pixels.slice(y * width, (y + 1) * width));
  const within = sides.reduce((sum, side) => sum + variance(side) * side.length, 0) / tones.length;
  return { rows: rows.map((row) => row.join("")), isClear: 1 - within / variance(tones) >= CLEAR };
}

/** @type {(image: HTMLImageElement, width: number, height: number, under: string) => number[]} */
function greys(image, width, height, under) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: under, imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  return Array.from(
    { length: width * height },
    (_, at) => 0.3 * data[4 * at] + 0.59 * data[4 * at + 1] + 0.11 * data[4 * at + 2],
  );
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number[]} values */
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;
