// The parameters that a loop reads, copied from `given_params` into `params` for the reason that
// camera_copy.glsl gives. `params` starts as a copy of the whole, but Mesa undoes that one.
#define COPY_PARAM(member) params.member = given_params.member

void copy_bins() {
    COPY_PARAM(bins.counts_at);
    COPY_PARAM(bins.starts_at);
    COPY_PARAM(bins.level_stride);
    COPY_PARAM(bins.windings);
    COPY_PARAM(bins.subsets);
    COPY_PARAM(bins.mixed);
    COPY_PARAM(bins.pass);
    COPY_PARAM(bins.occupied_at);
}
