# A segment's background lies over the box and under the shadow, has no gap between lines, and
# follows the reordering of bidirectional text.
size: [360, 130]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - text: ["Some ", {text: "marked text that wraps to", background: "#ffe060"}, {text: " the next", background: "#2060ff60"}, " line."]
    at: [10, 24]
    width: 150
    line_spacing: 1.2
  - text: ["of", {text: "fice אב", background: "#80e0a0"}, "גד end"]
    at: [190, 24]
  - text: ["on a ", {text: box, background: "#c01020", color: "#ffffff"}]
    at: [196, 66]
    size: 24
    box: {color: "#d0d8e8", padding: 6}
    shadow: {color: "#00000080", offset: [2, 2]}
  - {text: [{text: rotated, background: "#ffc0e0"}, " text"], at: [60, 120], rotate: -10}
