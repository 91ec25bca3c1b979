// The collector's work on a plain triangle, with a vector's x, y and z side by side. It is part of lanes_avx2.c. Each
// sum is the one that amble_collect_triangles() makes, in the same order, so the bits are the same.

// The fourth lane is 0.
LANE_FUNCTION __m128 append_load(const vec3 *v) {
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadl_epi64((const void *)v)), _mm_load_ss(&v->z));
}

LANE_FUNCTION __m256d append_load_wide(const wide3 *v) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(&v->x)), _mm_load_sd(&v->z), 1);
}

LANE_FUNCTION __m256d append_turn(const struct shape_frame *frame, __m256d v) {
    __m256d sum = _mm256_add_pd(_mm256_mul_pd(append_load_wide(&frame->axis[0]), _mm256_permute4x64_pd(v, 0x00)),
                                _mm256_mul_pd(append_load_wide(&frame->axis[1]), _mm256_permute4x64_pd(v, 0x55)));
    return _mm256_add_pd(sum, _mm256_mul_pd(append_load_wide(&frame->axis[2]), _mm256_permute4x64_pd(v, 0xAA)));
}

LANE_FUNCTION __m128 append_round(__m256d v) {
    return _mm_add_ps(_mm256_cvtpd_ps(v), _mm_setzero_ps());
}

// Y, Z, X.
LANE_FUNCTION __m256d append_rotate(__m256d v) {
    return _mm256_permute4x64_pd(v, 0xC9);
}

LANE_FUNCTION __m128 append_normal(__m256d a, __m256d b, __m256d c) {
    __m256d first = _mm256_sub_pd(b, a);
    __m256d second = _mm256_sub_pd(c, a);
    __m256d area = append_rotate(
        _mm256_sub_pd(_mm256_mul_pd(first, append_rotate(second)), _mm256_mul_pd(append_rotate(first), second)));
    __m256d squares = _mm256_mul_pd(area, area);
    __m128d xy = _mm256_castpd256_pd128(squares);
    __m128d square = _mm_add_sd(_mm_add_sd(xy, _mm_unpackhi_pd(xy, xy)), _mm256_extractf128_pd(squares, 1));
    double inverse = _mm_cvtsd_f64(square) > 1e-60 ? 1.0 / _mm_cvtsd_f64(_mm_sqrt_sd(square, square)) : 0.0;
    return append_round(_mm256_mul_pd(area, _mm256_set1_pd(inverse)));
}

// As set_bytes(): the lows in the first three bytes, and from the fifth the highs' complements.
LANE_FUNCTION uint64_t append_bytes(__m128 low, __m128 high, __m128 start, __m128 scale) {
    __m128i lows = _mm_cvttps_epi32(_mm_mul_ps(_mm_sub_ps(low, start), scale));
    __m128i highs = _mm_cvttps_epi32(_mm_mul_ps(_mm_sub_ps(high, start), scale));
    __m128i shorts = _mm_packs_epi32(lows, highs);
    return (uint64_t)_mm_cvtsi128_si64(_mm_packus_epi16(shorts, shorts)) ^ 0xFFFFFFFF00000000U;
}

struct appended {
    __m256d exact[3];
    __m128 corner[3], low, high;
};

// False if it is vast, or not finite.
LANE_FUNCTION bool append_place(const struct shape_frame *frame, const wide3 *scale, const vec3 *const given[3],
                                struct appended *it) {
    for (int i = 0; i < 3; i++) {
        it->exact[i] = _mm256_mul_pd(_mm256_cvtps_pd(append_load(given[i])), append_load_wide(scale));
    }
    if (frame->turned) {
        for (int i = 0; i < 3; i++) {
            it->exact[i] = append_turn(frame, it->exact[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        it->exact[i] = _mm256_add_pd(it->exact[i], append_load_wide(&frame->position));
        it->corner[i] = append_round(it->exact[i]);
    }
    it->low = _mm_min_ps(_mm_min_ps(it->corner[0], it->corner[1]), it->corner[2]);
    it->high = _mm_max_ps(_mm_max_ps(it->corner[0], it->corner[1]), it->corner[2]);
    // The least and the greatest lose a NaN, unless it comes last.
    __m128 reach = _mm_max_ps(it->high, _mm_sub_ps(_mm_setzero_ps(), it->low));
    __m128 odd = _mm_cmpunord_ps(it->corner[0], it->corner[1]);
    return _mm_movemask_ps(_mm_or_ps(odd, _mm_cmpnle_ps(reach, _mm_set1_ps(SET_FLOAT_RANGE)))) == 0;
}

LANE_FUNCTION void append_fill(const struct appended *it, struct primitive *primitive) {
    __m128 normal = append_normal(it->exact[0], it->exact[1], it->exact[2]);
    _mm_storeu_ps((void *)&primitive->triangle.row[0], _mm_insert_ps(it->corner[0], normal, 0x30));
    _mm_storeu_ps((void *)&primitive->triangle.row[1], _mm_insert_ps(it->corner[1], normal, 0x70));
    _mm_storeu_ps((void *)&primitive->triangle.row[2], _mm_insert_ps(it->corner[2], normal, 0xB0));
    primitive->kind = PRIMITIVE_TRIANGLE;
    primitive->one_sided = false;
}

LANE_KERNEL bool eight_place(const struct shape_frame *frame, const wide3 *scale, const vec3 *vertices,
                             const uint8_t index[3], struct primitive *primitive) {
    const vec3 *const given[3] = {&vertices[index[0]], &vertices[index[1]], &vertices[index[2]]};
    struct appended it;
    if (!append_place(frame, scale, given, &it)) {
        return false;
    }
    append_fill(&it, primitive);
    return true;
}

LANE_KERNEL size_t eight_append(struct primitive_set *set, uint32_t owner, const struct shape_frame *frame,
                                const wide3 *scale, const vec3 *corners, size_t count) {
    __m128 least = append_load(&set->box.min);
    __m128 most = append_load(&set->box.max);
    __m128 to_bytes = _mm_loadu_ps(set->scale);
    size_t done = 0;
    for (; done < count && set->count < set->capacity; done++, corners += 3) {
        const vec3 *const given[3] = {&corners[0], &corners[1], &corners[2]};
        struct appended it;
        if (!append_place(frame, scale, given, &it)) {
            break;
        }
        if (_mm_movemask_ps(_mm_or_ps(_mm_cmpgt_ps(it.low, most), _mm_cmplt_ps(it.high, least))) != 0) {
            continue;
        }
        uint64_t bytes = append_bytes(it.low, it.high, least, to_bytes);
        uint8_t *column;
        struct primitive *primitive = set_extend(set, &column);
        for (size_t i = 0; i < 3; i++) {
            column[i * SET_BLOCK] = (uint8_t)(bytes >> 8 * i);
            column[(i + 3) * SET_BLOCK] = (uint8_t)(bytes >> 8 * (i + 4));
        }
        append_fill(&it, primitive);
        primitive->owner = owner;
    }
    return done;
}
