// Scalars in little-endian bytes.
import type { Scalar } from "@spirvana/fold";
import type { ScalarType } from "./scalar-type.js";

export function getScalar(bytes: DataView, offset: number, { kind, size }: ScalarType): Scalar {
  if (size === 4) return bytes.getUint32(offset, true);
  if (size === 8) return bytes.getBigUint64(offset, true);
  if (size === 2) return bytes.getUint16(offset, true);
  return kind === "bool" ? bytes.getUint8(offset) !== 0 : bytes.getUint8(offset);
}

export function setScalar(bytes: DataView, offset: number, { size }: ScalarType, value: Scalar): void {
  if (size === 4) bytes.setUint32(offset, Number(value), true);
  else if (size === 8) bytes.setBigUint64(offset, BigInt(value), true);
  else if (size === 2) bytes.setUint16(offset, Number(value), true);
  else bytes.setUint8(offset, Number(value));
}
