// Usage: tessera-test-drop WINDOW FILE
// Drops a file on an X11 window as a file manager does, by the XDND protocol, for window_test.sh.
#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <string>

namespace {

Atom atom(Display* display, const char* name) { return XInternAtom(display, name, False); }

void send(Display* display, Window target, const char* type, const std::array<unsigned long, 5>& data) {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = target;
    event.xclient.message_type = atom(display, type);
    event.xclient.format = 32;
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
}

void answer(Display* display, const XSelectionRequestEvent& request, const std::string& text) {
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), int(text.size()));
    XEvent event{};
    event.xselection = {
        SelectionNotify,  0,           True, display, request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
}

}  // namespace

int main(int argc, char** argv) {
    Display* const display = XOpenDisplay(nullptr);
    if (argc != 3 || display == nullptr) return 2;
    const Window target = std::stoul(argv[1]);
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);

    constexpr unsigned long version = 5;
    send(display, target, "XdndEnter", {source, version << 24, atom(display, "text/uri-list")});
    send(display, target, "XdndPosition", {source, 0, 0, CurrentTime, atom(display, "XdndActionCopy")});
    send(display, target, "XdndDrop", {source, 0, CurrentTime});
    for (XEvent event;;) {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            answer(display, event.xselectionrequest, std::string("file://") + argv[2] + "\r\n");
        }
        if (event.type == ClientMessage && event.xclient.message_type == atom(display, "XdndFinished")) return 0;
    }
}
