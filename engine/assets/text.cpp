/* Text as Windows programs save it. */
#include <codecvt>
#include <locale>
#include <string>

extern "C" {
#include "assets/files.h"
}

/* C++17 deprecated these, and has nothing in their place. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

wn_result wn_text_to_utf8(wn_zone *zone, wn_bytes *text) {
    if (wn_starts_with(*text, "\xef\xbb\xbf")) {
        *text = {text->at + 3, text->size - 3};
    } else if (wn_starts_with(*text, "\xff\xfe") || wn_starts_with(*text, "\xfe\xff")) {
        using utf16 = std::codecvt_utf16<char32_t, 0x10ffff, std::consume_header>;
        const char *begin = reinterpret_cast<const char *>(text->at), *copy = nullptr;
        const std::string utf8 =
            std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t>().to_bytes(
                std::wstring_convert<utf16, char32_t>().from_bytes(begin, begin + text->size));
        WN_TRY(wn_zone_copy_text(zone, utf8.data(), utf8.size(), &copy));
        *text = {reinterpret_cast<const uint8_t *>(copy), utf8.size()};
    }
    return WN_OK;
}
