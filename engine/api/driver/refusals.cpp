// libglvnd makes a call that no vendor has do nothing, and the program would go on to save a wrong picture. So every
// name that it asks for gets a function, which has only its own address to tell which call it stands for.
#include "driver/refusals.hpp"

#include <array>
#include <deque>
#include <mutex>
#include <string>
#include <utility>

#include "es/entry_point.hpp"

namespace lanegl::es {
namespace {

constexpr size_t mostRefusals = 4096;  // libglvnd knows about 3,300 calls

std::array<const char*, mostRefusals> names;

// Zero suits every type of result.
template <size_t number>
intptr_t refuse() {
    refuseCall(names[number]);
    return 0;
}

template <size_t... number>
constexpr std::array<intptr_t (*)(), mostRefusals> listRefusals(std::index_sequence<number...>) {
    return {refuse<number>...};
}

}  // namespace

void* makeRefusal(std::string_view name) {
    static constexpr auto refusals = listRefusals(std::make_index_sequence<mostRefusals>());
    static std::mutex mutex;
    static std::deque<std::string> kept;
    const std::scoped_lock lock(mutex);
    const size_t number = kept.size();
    if (number == mostRefusals) return nullptr;
    names[number] = kept.emplace_back(name).c_str();
    return reinterpret_cast<void*>(refusals[number]);
}

}  // namespace lanegl::es
