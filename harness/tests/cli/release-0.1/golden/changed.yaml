size: [40, 20]
background: "#fff"
fonts: {sans: DejaVuSans.ttf}
draw: [{text: new, at: [4, 15]}]
