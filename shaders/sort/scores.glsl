// Reading `scores`, as the parameter of that name describes them.

// A score's bits, which rise with it; 0 if it is not above 0, is NaN or lies past the end.
uint score_at(uint index) {
    const uint INFINITY = 0x7F800000u;
    uint count = params.scores.count;
    uint bits = scores[params.scores.first + min(index, count - 1u) * params.scores.stride];
    return index < count && bits <= INFINITY ? bits : 0u;
}
