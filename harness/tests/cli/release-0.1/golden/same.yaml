size: [40, 20]
background: "#fff"
fonts: {sans: DejaVuSans.ttf}
draw: [{text: same, at: [4, 15]}]
