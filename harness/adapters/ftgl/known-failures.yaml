# The known failures for `quadproof conform --known-failures`.
alpha/transparent-target:
  reason: "FTGL calls glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA) for each string"
  max_error: 65.92 # levels
  total_error: 150790.97
text/kerning:
  reason: "FTGL caches the kerning of the first 128 glyphs before the face has a size, so it is zero"
  max_error: 5.46 # px
  total_error: 61.96
text/invalid:
  reason: "FTGlyphContainer::Render crashes on bytes that decode to more than U+10FFFF"
  kind: crash
text/truncated:
  reason: "FTGL decodes past the NUL, and crashes if the result exceeds U+10FFFF"
  kind: crash
