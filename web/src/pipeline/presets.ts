// Pipelines to start from.

export const presets: [title: string, flags: string[]][] = [
  ["Clean up", ["--canonicalize", "--cse"]],
  ["Hoist out of loops", ["--loop-invariant-code-motion", "--cse"]],
  ["Vectorize", ["--convert-linalg-to-affine-loops", "--affine-super-vectorize=virtual-vector-size=8"]],
  ["Tile loops", ["--convert-linalg-to-affine-loops", "--affine-loop-tile=tile-size=32"]],
  ["Bufferize tensors", ["--one-shot-bufferize=bufferize-function-boundaries", "--canonicalize"]],
  ["Lower to branches", ["--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf"]],
  ["Automatic lowering alone", []],
];

export function isPreset(pipeline: string): boolean {
  return presets.some(([, flags]) => flags.join("\n") === pipeline);
}
