// The order of keys, by the parameter `order`.

// An unsigned number that rises in the order that was asked for.
uint ordered(uint key) {
    uint negative = uint(int(key) >> 31);
    return (key ^ params.order.flip ^ (negative & params.order.flip_negative)) & params.order.mask;
}

uint digit_of(uint key) {
    return (ordered(key) >> params.order.shift) & (WN_RADIX_DIGITS - 1u);
}
