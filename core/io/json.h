#pragma once

// The JSON library, made to refuse a number that its destination cannot hold. By itself it would cast it.

#include <nlohmann/json.hpp>

#include <type_traits>

template <class Whole>
struct nlohmann::adl_serializer<
    Whole, std::enable_if_t<std::is_enum_v<Whole> || (std::is_integral_v<Whole> && !std::is_same_v<Whole, bool>)>> {
    template <class Json>
    static void to_json(Json& stored, Whole value) { // NOLINT(readability-identifier-naming): the library's name.
        nlohmann::to_json(stored, value);
    }

    template <class Json>
    static void from_json(const Json& stored, Whole& value) { // NOLINT(readability-identifier-naming)
        if (stored.is_number_integer()) {
            nlohmann::from_json(stored, value);
            if (Json(value) == stored)
                return;
        }
        throw Json::type_error::create(302, "a whole number is missing or out of range", &stored);
    }
};
