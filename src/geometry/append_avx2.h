// The collector's work on a plain triangle, with a vector's x, y and z side by side. It is part of lanes_avx2.c. Each
// sum is the one that amble_collect_triangles() makes, in the same order, so the bits are the same.

// The fourth lane is 0.
LANE_FUNCTION __m128 append_load(const vec3 *v) {
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadl_epi64((const void *)v)), _mm_load_ss(&v->z));
}

LANE_FUNCTION __m256d append_load_wide(const wide3 *v) {
    return _mm256_set_pd(0.0, v->z, v->y, v->x);
}

struct append_frame {
    __m256d scale, axis[3], position;
};

LANE_FUNCTION __m256d append_place(const struct append_frame *frame, bool turned, const vec3 *vertex) {
    __m256d v = _mm256_mul_pd(_mm256_cvtps_pd(append_load(vertex)), frame->scale);
    if (turned) {
        __m256d sum = _mm256_add_pd(_mm256_mul_pd(frame->axis[0], _mm256_permute4x64_pd(v, 0x00)),
                                    _mm256_mul_pd(frame->axis[1], _mm256_permute4x64_pd(v, 0x55)));
        v = _mm256_add_pd(sum, _mm256_mul_pd(frame->axis[2], _mm256_permute4x64_pd(v, 0xAA)));
    }
    return _mm256_add_pd(v, frame->position);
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

LANE_KERNEL size_t eight_append(struct primitive_set *set, uint32_t owner, const struct shape_frame *given,
                                const wide3 *scale, const vec3 *corners, size_t count) {
    bool turned = given->turned;
    struct append_frame frame = {.scale = append_load_wide(scale), .position = append_load_wide(&given->position)};
    for (int i = 0; i < 3 && turned; i++) {
        frame.axis[i] = append_load_wide(&given->axis[i]);
    }
    __m128 least = append_load(&set->box.min);
    __m128 most = append_load(&set->box.max);
    __m128 to_bytes = append_load(&set->scale);
    size_t done = 0;
    for (; done < count && set->count < set->capacity; done++, corners += 3) {
        __m256d exact[3] = {append_place(&frame, turned, &corners[0]), append_place(&frame, turned, &corners[1]),
                            append_place(&frame, turned, &corners[2])};
        __m128 a = append_round(exact[0]);
        __m128 b = append_round(exact[1]);
        __m128 c = append_round(exact[2]);
        __m128 low = _mm_min_ps(_mm_min_ps(a, b), c);
        __m128 high = _mm_max_ps(_mm_max_ps(a, b), c);
        // The least and the greatest lose a NaN, unless it comes last.
        __m128 reach = _mm_max_ps(high, _mm_sub_ps(_mm_setzero_ps(), low));
        if (_mm_movemask_ps(_mm_or_ps(_mm_cmpnle_ps(reach, _mm_set1_ps(SET_FLOAT_RANGE)), _mm_cmpunord_ps(a, b))) !=
            0) {
            break;
        }
        if (_mm_movemask_ps(_mm_or_ps(_mm_cmpgt_ps(low, most), _mm_cmplt_ps(high, least))) != 0) {
            continue;
        }
        __m128 normal = append_normal(exact[0], exact[1], exact[2]);
        uint64_t bytes = append_bytes(low, high, least, to_bytes);
        uint8_t *column;
        struct primitive *primitive = set_extend(set, &column);
        for (size_t i = 0; i < 3; i++) {
            column[i * SET_BLOCK] = (uint8_t)(bytes >> 8 * i);
            column[(i + 3) * SET_BLOCK] = (uint8_t)(bytes >> 8 * (i + 4));
        }
        _mm_storeu_ps((void *)&primitive->triangle.row[0], _mm_insert_ps(a, normal, 0x30));
        _mm_storeu_ps((void *)&primitive->triangle.row[1], _mm_insert_ps(b, normal, 0x70));
        _mm_storeu_ps((void *)&primitive->triangle.row[2], _mm_insert_ps(c, normal, 0xB0));
        primitive->owner = owner;
        primitive->kind = PRIMITIVE_TRIANGLE;
        primitive->one_sided = false;
    }
    return done;
}
