// Tells ThreadSanitizer what TBB orders, which it cannot see in a TBB that was built without it.
#pragma once

#ifdef TESSERA_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>

#include <vector>
#endif

namespace tessera::executor {

/// Lasts as long as one parallel loop. Its maker comes before and after every turn, and the turns of one worker come
/// one after another. Those of different workers stay unordered, so that races between them are found.
class Handover {
#ifdef TESSERA_THREAD_SANITIZER
public:
    explicit Handover(unsigned workers) : workers_(workers) {
        for (char& worker : workers_) __tsan_release(&worker);
    }
    ~Handover() {
        for (char& worker : workers_) __tsan_acquire(&worker);
    }

    struct Turn {
        Turn(Handover& handover, unsigned index) : worker(&handover.workers_[index]) { __tsan_acquire(worker); }
        ~Turn() { __tsan_release(worker); }
        char* worker;
    };

private:
    std::vector<char> workers_;
#else
public:
    explicit Handover(unsigned /*workers*/) {}
    struct Turn {
        Turn(Handover& /*handover*/, unsigned /*index*/) {}
    };
#endif
};

}  // namespace tessera::executor
