# Conjuncts, the reph, and a vowel sign that is typed after its consonant and drawn before it.
size: [360, 150]
background: "#ffffff"
fonts: {sans: NotoSansDevanagari-Regular.ttf}
draw:
  - {text: "हिन्दी क्षत्रिय कर्म श्री", size: 36, at: [12, 48]}
  - text: "हर अक्षर अपनी सही जगह पर दिखता है, और लंबी पंक्ति शब्दों के बीच ही टूटती है।"
    size: 20
    width: 336
    at: [12, 78]
    anchor: top-left
    box: {color: "#eef2f8", padding: 4}
