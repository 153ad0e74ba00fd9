#include "window.hpp"

#include <SDL_opengl.h>
#include <imgui.h>

// Some packages keep Dear ImGui's back ends in a folder, and release 1.89.3 renamed the one for SDL2.
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl2.h>
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl2.h>
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<imgui_impl_sdl.h>)
#include <imgui_impl_opengl2.h>
#include <imgui_impl_sdl.h>
#else
#include <backends/imgui_impl_opengl2.h>
#include <backends/imgui_impl_sdl.h>
#endif

namespace broadside {

Window::~Window() {
    if (context_ != nullptr) {
        ImGui_ImplOpenGL2_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_GL_DeleteContext(context_);
    }
    SDL_Quit();
}

Problem Window::open() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return {"no window", SDL_GetError()};
    // With no display SDL falls back on this driver, and the game would run unseen for ever.
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) return {"no window", "there is no display"};
    window_ = SDL_CreateWindow("Broadside", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) return {"no window", SDL_GetError()};
    SDL_SetWindowMinimumSize(window_, 640, 360);
    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL2_Init();
    return {};
}

bool Window::poll(SDL_Event& event) {
    while (SDL_PollEvent(&event) != 0) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_KEYDOWN && ImGui::GetIO().WantTextInput) continue;
        return true;
    }
    return false;
}

bool Window::held(SDL_Scancode key) const {
    return !ImGui::GetIO().WantTextInput && SDL_GetKeyboardState(nullptr)[key] != 0;
}

void Window::begin(Canvas& canvas) {
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    if (size.y > 0) canvas.width = Canvas::height * size.x / size.y;  // a minimised window has no size
}

void Window::show(const Canvas& canvas) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window_, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, canvas.width, Canvas::height, 0, -1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    const std::span<const Vertex> vertices = canvas.vertices();
    glVertexPointer(2, GL_FLOAT, sizeof(Vertex), &vertices.data()->at);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), &vertices.data()->colour);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
    ImGui::Render();
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
}

}  // namespace broadside
