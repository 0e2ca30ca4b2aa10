# Underlines lie beneath descenders and strike-throughs above letters. Both take the color of
# their span, follow it over a line break, and rotate and cast shadows with the text.
size: [380, 170]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: Typography, size: 32, at: [10, 36], underline: true}
  - {text: struck, size: 32, at: [230, 36], strike_through: true, color: "#c0102090"}
  - text:
      - "Plain, "
      - {text: a link that wraps onto the next line, underline: true, color: "#1040c0"}
      - ", "
      - {text: removed, strike_through: true}
      - " and "
      - {text: both, underline: true, strike_through: true}
    size: 15
    width: 220
    at: [10, 72]
  - {text: turned, size: 22, at: [270, 120], rotate: -25, underline: true, strike_through: true}
  - {text: hard shadow, size: 26, at: [10, 150], underline: true, shadow: {color: "#00000050", offset: [2.5, 3]}}
