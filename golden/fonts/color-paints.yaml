# A COLRv1 glyph is drawn from its paints, whether it has a plain outline (D) or not (E).
#
# paints.ttf is layers.ttf (see color-layers.yaml) with a COLR table of version 1 in place of its
# own, which paints both letters as a red disc.
size: [200, 60]
background: "#ffffff"
fonts: {chain: [paints.ttf, DejaVuSans.ttf], alone: paints.ttf}
counters: {missing: 0}
draw:
  - {text: DE, font: chain, size: 40, at: [8, 45], color: "#008040"}
  - {text: DE, font: alone, size: 40, at: [108, 45], color: "#008040"}
