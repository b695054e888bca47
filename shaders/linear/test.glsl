// Which elements a selection keeps. OTHER_TYPE is that of the indices to write in their place.

const uint BY_FLAG = 0, BY_KEY = 1, BY_NEXT = 2;

// `extra.x` turns the window of keys inside out.
bool is_in_window(uvec2 bits) {
    const uvec2 key = key_of(bits);
    const bool is_outside = SIZE == 8 ? less64(pass.width, subtract64(key, pass.low))
                                      : pass.width.x < key.x - pass.low.x;
    return is_outside == (pass.extra.x != 0);
}
