#pragma once

#include "view/desktop.hpp"
#include "window/window.hpp"

namespace tessera::viewer {

class SdlDesktop final : public Desktop {
public:
    explicit SdlDesktop(Window& window) : window_(window) {}

    [[nodiscard]] Extent size() const override { return window_.size(); }
    [[nodiscard]] double scale() const override { return window_.scale(); }
    [[nodiscard]] double refresh_rate() const override { return window_.refresh_rate(); }
    void set_title(const std::string& title) override { window_.set_title(title); }
    void present(const Device& device, const std::function<void(const Texture&)>& draw) override {
        window_.present(device, draw);
    }
    void copy(const std::string& text) override;
    void print(const std::string& line) override;
    void complain(const std::string& line) override;
    [[nodiscard]] double now() const override;

private:
    Window& window_;
};

}  // namespace tessera::viewer
