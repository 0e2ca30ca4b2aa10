# Tab stops are `tab_width` apart, and are counted from the right in right-to-left text. The rules
# mark the stops.
size: [260, 90]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - rect: {at: [70, 0], size: [1, 90], color: "#f0c0c0"}
  - rect: {at: [130, 0], size: [1, 90], color: "#f0c0c0"}
  - rect: {at: [190, 0], size: [1, 90], color: "#f0c0c0"}
  - {text: "a\tbb\tccc\td\ntwo columns\te\tf\n\t\tg\nשם\tגיל\tעיר", size: 14, width: 240, tab_width: 60, at: [10, 22]}
