# Line feeds and CRLF start a line, an empty line keeps its height, and the box spans the longest
# line without its trailing spaces. Kerning and ligatures apply within each line.
size: [380, 130]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - text: |-
      AVATAR, To
      office waffle

      after a gap.
    size: 18
    at: [12, 12]
    anchor: top-left
    box: {color: "#d0e0f8", padding: 2}
  - text: "CRLF\r\nends these      \r\nlines"
    size: 18
    at: [368, 118]
    anchor: bottom-right
    box: {color: "#f8e0c0", padding: 2}
