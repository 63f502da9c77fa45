#include "arguments.hpp"

#include <algorithm>

namespace lanegl::node {
namespace {

template <class T>
std::span<T> elementsOf(const Napi::Value& array, napi_typedarray_type expected) {
    napi_typedarray_type type{};
    size_t length = 0;
    void* data = nullptr;
    const napi_status status = napi_get_typedarray_info(array.Env(), array, &type, &length, &data, nullptr, nullptr);
    if (status != napi_ok || type != expected) throw std::invalid_argument("the addon was given the wrong array");
    return {static_cast<T*>(data), data ? length : 0};
}

}  // namespace

std::span<uint8_t> bytesOf(const Napi::Value& array) { return elementsOf<uint8_t>(array, napi_uint8_array); }

std::span<const double> Arguments::list() {
    const auto length = number<size_t>();
    return length <= longestInlineList ? take(length) : elementsOf<double>(value(), napi_float64_array);
}

WritableBytes Arguments::bytes() {
    const auto elements = ElementType(std::min(number<unsigned>(), unsigned(ElementType::Other)));
    const Napi::Value array = value();
    if (array.IsNull()) return nullptr;
    const std::span<uint8_t> bytes = bytesOf(array);
    return {bytes.data(), bytes.size(), elements};
}

std::vector<std::string> Arguments::strings() {
    const auto array = value().As<Napi::Array>();
    std::vector<std::string> strings(array.Length());
    for (uint32_t i = 0; i < strings.size(); ++i) strings[i] = array.Get(i).As<Napi::String>();
    return strings;
}

template <class T>
Argument<List<T>>::Argument(Arguments& arguments) {
    const std::span<const double> numbers = arguments.list();
    if (numbers.size() > few.size()) many.resize(numbers.size());
    T* first = many.empty() ? few.data() : many.data();
    std::ranges::transform(numbers, first, [](double number) { return numberAs<T>(number); });
    value = {first, numbers.size()};
}

template struct Argument<List<GLfloat>>;
template struct Argument<List<GLint>>;
template struct Argument<List<GLuint>>;

}  // namespace lanegl::node
