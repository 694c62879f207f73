// The faces of a cube map, in the order +x, -x, +y, -y, +z, -z.

/** For each face, the axes of a direction that run along its rows and down its columns, each with its sign. */
const FACES: readonly (readonly [across: number, acrossSign: number, down: number, downSign: number])[] = [
  [2, -1, 1, -1],
  [2, 1, 1, -1],
  [0, 1, 2, 1],
  [0, 1, 2, -1],
  [0, 1, 1, -1],
  [0, -1, 1, -1],
];

export function faceOf([x = 0, y = 0, z = 0]: readonly number[]): number {
  if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) return z < 0 ? 5 : 4;
  return Math.abs(y) >= Math.abs(x) ? (y < 0 ? 3 : 2) : x < 0 ? 1 : 0;
}

/** Where a direction meets the plane of a face, which runs from 0 to 1 both ways. */
export function onFace(face: number, direction: readonly number[]): [number, number] {
  const [across, acrossSign, down, downSign] = FACES[face] as (typeof FACES)[number];
  const side = 2 * Math.abs(direction[face >> 1] as number);
  return [
    0.5 + (acrossSign * (direction[across] as number)) / side,
    0.5 + (downSign * (direction[down] as number)) / side,
  ];
}

/** The inverse of `onFace`. */
export function directionOf(face: number, u: number, v: number): number[] {
  const [across, acrossSign, down, downSign] = FACES[face] as (typeof FACES)[number];
  const direction = [0, 0, 0];
  direction[face >> 1] = face & 1 ? -1 : 1;
  direction[across] = acrossSign * (2 * u - 1);
  direction[down] = downSign * (2 * v - 1);
  return direction;
}
