// A count that the GPU may lower. It reads `counter`, and the parameters `most` and `count_word`.

uint lowered_count() {
    uint word = params.count_word;
    return word == WN_NO_WORD ? params.most : min(params.most, counter[word]);
}
