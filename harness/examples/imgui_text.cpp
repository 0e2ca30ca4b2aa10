// Golden tests for a third-party renderer: Dear ImGui's text, drawn by its own GL backend.
//
// usage: imgui-text GOLDEN_DIR OUT_DIR FONT.ttf
#include <quadproof/test.h>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cstdio>

static constexpr int WIDTH_PX = 320, HEIGHT_PX = 96;

static void draw_sizes(ImFont *font)
{
    ImGui::TextUnformatted("The built-in bitmap font: 0O 1lI");
    ImGui::PushFont(font);
    ImGui::TextUnformatted("Sphinx of black quartz, déjà vu");
    ImGui::SetWindowFontScale(1.5F);
    ImGui::TextUnformatted("Magnified texels");
    ImGui::SetWindowFontScale(1);
    ImGui::PopFont();
}

static void draw_wrapping(ImFont *font)
{
    ImGui::PushFont(font);
    ImGui::TextColored(ImVec4(1, 0.8F, 0.2F, 1), "Warning");
    ImGui::SameLine();
    ImGui::TextDisabled("(disabled)");
    ImGui::TextWrapped("Lines wrap at the edge of the window, and the last one is clipped by it, "
                       "as this sentence runs on for too long to fit.");
    ImGui::PopFont();
}

static void draw_and_check(qp_test *test, const char *name, void (*draw)(ImFont *), ImFont *font)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
    draw(font);
    ImGui::End();
    ImGui::Render();

    qp_test_begin(test, WIDTH_PX, HEIGHT_PX, qp_color{30, 34, 42, 255});
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    qp_test_expectation expectation = {};
    expectation.delta = 3;
    expectation.why = "Dear ImGui filters its atlas, which drivers round differently";
    qp_test_check(test, name, &expectation);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        std::fputs("usage: imgui-text GOLDEN_DIR OUT_DIR FONT.ttf\n", stderr);
        return 2;
    }
    qp_test_desc desc = {};
    desc.golden_dir = argv[1];
    desc.out_dir = argv[2];
    desc.context = QP_TEST_CONTEXT_EGL; // The backend loads its functions from libGL.
    desc.whole_suite = true;
    qp_test *test = qp_test_open(&desc);
    if (!qp_test_note(test, "Dear ImGui", IMGUI_VERSION) || !qp_test_note_font(test, argv[3]))
        return qp_test_close(test);

    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ImVec2(WIDTH_PX, HEIGHT_PX);
    io.Fonts->AddFontDefault();
    ImFont *font = io.Fonts->AddFontFromFileTTF(argv[3], 20);
    if (ImGui_ImplOpenGL3_Init("#version 330 core")) {
        draw_and_check(test, "fonts-and-sizes", draw_sizes, font);
        draw_and_check(test, "colour-and-wrapping", draw_wrapping, font);
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui::DestroyContext();
    return qp_test_close(test);
}
