# The known failures for `quadproof conform --known-failures`.
position/edges:
  reason: "IM_FLOOR is a cast to int, which rounds a negative position toward zero"
  max_error: 262.66 # levels
  total_error: 195509.45
text/utf8-4-bytes:
  reason: "ImWchar has 16 bits unless Dear ImGui is built with IMGUI_USE_WCHAR32"
  max_error: 7772.38 # px
  total_error: 9671.71
gl/state-restored:
  reason: "the backend does not restore GL_UNPACK_ROW_LENGTH after it uploads the atlas"
  max_error: 1.03 # states
  total_error: 2.06
