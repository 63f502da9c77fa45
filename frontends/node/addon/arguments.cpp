#include "arguments.hpp"

#include <algorithm>

namespace lanegl::node {
namespace {

struct TypedArray {
    napi_typedarray_type type;
    std::span<uint8_t> bytes;
};

TypedArray inspect(const Napi::Value& array) {
    // By napi_typedarray_type.
    constexpr std::array<size_t, 9> elementBytes = {1, 1, 1, 2, 2, 4, 4, 4, 8};
    auto type = napi_bigint64_array;  // Node-API leaves it alone for a type that it does not know
    size_t length = 0;
    void* data = nullptr;
    const napi_status status = napi_get_typedarray_info(array.Env(), array, &type, &length, &data, nullptr, nullptr);
    if (status != napi_ok || size_t(type) >= elementBytes.size())
        throw std::invalid_argument("the addon was given the wrong array");
    return {type, {static_cast<uint8_t*>(data), data ? length * elementBytes[type] : 0}};
}

std::span<const double> doublesOf(const Napi::Value& array) {
    const auto [type, bytes] = inspect(array);
    if (type != napi_float64_array) throw std::invalid_argument("the addon was given the wrong array");
    return {reinterpret_cast<const double*>(bytes.data()), bytes.size() / sizeof(double)};
}

}  // namespace

std::span<uint8_t> bytesOf(const Napi::Value& array) { return inspect(array).bytes; }

std::span<const double> Arguments::list() {
    const auto length = number<size_t>();
    return length <= longestInlineList ? take(length) : doublesOf(value());
}

WritableBytes Arguments::bytes() {
    const auto elements = ElementType(std::min(number<unsigned>(), unsigned(ElementType::Other)));
    const auto begin = number<size_t>(), end = number<size_t>();
    const Napi::Value array = value();
    if (array.IsNull()) return nullptr;
    // Converting a later argument may have detached the array, or shrunk it.
    const std::span<uint8_t> bytes = bytesOf(array);
    const bool isThere = begin <= end && end <= bytes.size();
    return {bytes.data() + (isThere ? begin : 0), isThere ? end - begin : 0, elements};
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
