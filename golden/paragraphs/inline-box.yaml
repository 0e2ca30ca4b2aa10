# An inline box is a blank that wraps like a character, and a tall one makes its line taller. The
# rectangle fills the box that starts the first line.
size: [200, 110]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - text: [{inline_box: {width: 30, ascent: 12, descent: 2}}, " starts the text, and a tall box ",
           {inline_box: {width: 40, ascent: 34}}, " pushes its own line down."]
    size: 14
    width: 180
    at: [10, 22]
    box: {color: "#eef2f8"}
  - rect: {at: [10, 10], size: [30, 14], color: "#20a060"}
