/* Moves quads through an instruction set's load_row, store_row and transpose. */

INLINE wide4 load_quads(lane_places places) {
    return transpose((wide4){load_row(places, 0), load_row(places, 1), load_row(places, 2), load_row(places, 3)});
}

INLINE void store_quads(lane_places places, wide4 lanes) {
    wide4 rows = transpose(lanes);
    store_row(places, 0, rows.x);
    store_row(places, 1, rows.y);
    store_row(places, 2, rows.z);
    store_row(places, 3, rows.w);
}
