// Writing `shown` icons to the host's `placed` and `command`.

void write_command(uint count) {
    uint i = thread_index();
    if (i < 4u) {
        command[params.command_first + i] = i == 0u ? 4u : i == 1u ? count : 0u;
    }
}

void write_icon(uint i, wn_icon_shown icon) {
    uint at = params.placed_first + 6u * i; // a wn_icon
    vec4 square = unpacked(icon.square);
    placed[at] = floatBitsToUint(square.x);
    placed[at + 1u] = floatBitsToUint(square.y);
    placed[at + 2u] = floatBitsToUint(icon.depth);
    placed[at + 3u] = floatBitsToUint(2.0 * square.z);
    placed[at + 4u] = floatBitsToUint(square.w);
    placed[at + 5u] = icon.index;
}
