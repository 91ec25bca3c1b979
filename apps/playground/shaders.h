// The renderer's GLSL. Positions are relative to the lens, so that far scenes are as steady as near ones.
#ifndef AMB_PLAYGROUND_SHADERS_H
#define AMB_PLAYGROUND_SHADERS_H

static const char shader_common[] =
    "#version 330 core\n"
    "uniform mat3 lens, sun_axes;\n"
    "uniform vec3 projection, sun_origin;\n" // Scales across and up, and the near plane.
    "uniform vec3 zenith;\n"
    "uniform float plane;\n" // How far off a flat lens's plane is, or 0.
    "const vec3 PAPER = vec3(0.16, 0.2, 0.28);\n"
    "const float SUN_REACH = 26.0;\n"
    "vec3 in_sunlight(vec3 place) { return (place - sun_origin) * sun_axes / vec3(SUN_REACH, SUN_REACH, -120.0); }\n"
    "vec3 sky(vec3 way) {\n"
    "    vec3 haze = vec3(0.72, 0.80, 0.88);\n"
    "    vec3 far = dot(way, zenith) > 0.0 ? vec3(0.16, 0.36, 0.72) : vec3(0.26, 0.36, 0.48);\n"
    "    return mix(haze, far, 1.0 - exp(-3.0 * abs(dot(way, zenith))));\n"
    "}\n"
    "vec3 on_screen(vec3 light) { return pow(light, vec3(1.0 / 2.2)); }\n";

static const char sky_vertex[] = "out vec3 way;\n"
                                 "void main() {\n"
                                 "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                                 "    way = lens * vec3(corner / projection.xy, 1.0);\n"
                                 "    gl_Position = vec4(corner, 1.0, 1.0);\n"
                                 "}\n";

static const char sky_fragment[] =
    "in vec3 way;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(plane > 0.0 ? PAPER : on_screen(sky(normalize(way))), 1.0); }\n";

static const char prop_vertex[] =
    "layout(location = 0) in vec3 corner;\n"
    "layout(location = 1) in vec3 corner_normal;\n"
    "uniform mat3 turn, grid_turn;\n"
    "uniform vec3 offset, scale, grid_offset;\n"
    "uniform bool for_shadow;\n"
    "uniform float lift;\n"
    "out vec3 place, normal, grid, grid_normal;\n"
    "void main() {\n"
    "    place = turn * (corner * scale) + offset;\n"
    "    normal = turn * (corner_normal / scale);\n"
    "    grid = grid_turn * (corner * scale) + grid_offset;\n"
    "    grid_normal = grid_turn * (corner_normal / scale);\n"
    "    vec3 seen = place * lens;\n"
    "    seen -= lift * (plane > 0.0 ? vec3(0.0, 0.0, 1.0) : seen / max(length(seen), 2.0 * lift + 1e-6));\n"
    "    gl_Position = for_shadow ? vec4(in_sunlight(place), 1.0)\n"
    "                : plane > 0.0 ? vec4(seen.xy * projection.xy, seen.z / plane - 1.0, 1.0)\n"
    "                             : vec4(seen.xy * projection.xy, seen.z - 2.0 * projection.z, seen.z);\n"
    "}\n";

static const char shadow_fragment[] = "void main() {}\n";

// `finish` is an enum finish.
static const char prop_fragment[] =
    "in vec3 place, normal, grid, grid_normal;\n"
    "uniform sampler2DShadow shadows;\n"
    "uniform vec4 colour, floors;\n" // Up, and the least upward part of a walkable normal.
    "uniform int finish;\n"
    "uniform float seconds;\n"
    "out vec4 pixel;\n"
    "float sunlit(vec3 n) {\n"
    "    vec3 at = in_sunlight(place + n * 0.06);\n"
    "    float lit = 0.0;\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        vec2 tap = (vec2(i & 1, i >> 1) - 0.5) / 1600.0;\n"
    "        lit += 0.25 * texture(shadows, at * 0.5 + 0.5 + vec3(tap, -0.0001));\n"
    "    }\n"
    "    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))));\n"
    "}\n"
    "float grid_lines() {\n"
    "    vec3 width = fwidth(grid) + 1e-5, facing = abs(normalize(grid_normal));\n"
    "    vec3 line = (1.0 - min(abs(fract(grid - 0.5) - 0.5) / (width + 0.008), 1.0)) * max(1.0 - 4.0 * width, 0.0);\n"
    "    line *= 1.0 - step(max(facing.yzx, facing.zxy), facing);\n"
    "    return max(line.x, max(line.y, line.z));\n"
    "}\n"
    "void main() {\n"
    "    vec3 back = normalize(-place), sun = sun_axes[2], n = normalize(normal);\n"
    "    n *= sign(dot(cross(dFdx(place), dFdy(place)), n));\n"
    "    vec4 paint = vec4(pow(colour.rgb, vec3(2.2)), colour.a);\n"
    "    if (finish == 1 || finish == 2) {\n"
    "        float level = dot(n, floors.xyz);\n"
    "        bool steep = level > 0.29 && level < floors.w - 0.002;\n"
    "        paint.rgb = mix(paint.rgb, vec3(0.75, 0.13, 0.08), steep ? 0.6 : 0.0) * (1.0 - 0.38 * grid_lines());\n"
    "    } else if (finish == 3) {\n"
    "        vec2 wave = sin(grid.xz * 3.14159 + 1.6 * sin(grid.zx * 1.88496 + seconds) + 1.7 * seconds);\n"
    "        n = normalize(n + 0.05 * vec3(wave.x, 0.0, wave.y));\n"
    "    }\n"
    "    float lit = sunlit(n);\n"
    "    vec3 ambient = mix(vec3(0.2, 0.19, 0.19), vec3(0.3, 0.36, 0.46), 0.5 + 0.5 * dot(n, zenith)) + 0.12 * dot(n, "
    "back);\n"
    "    vec3 light = paint.rgb * (ambient + vec3(0.9, 0.82, 0.68) * max(dot(n, sun), 0.0) * lit);\n"
    "    if (finish == 3) {\n"
    "        float mirror = pow(1.0 - max(dot(n, back), 0.0), 3.0);\n"
    "        light = mix(light, sky(reflect(-back, n)), 0.7 * mirror);\n"
    "        light += lit * pow(max(dot(n, normalize(sun + back)), 0.0), 300.0);\n"
    "        paint.a = mix(paint.a, 1.0, mirror);\n"
    "    }\n"
    "    light = finish == 6 ? paint.rgb : light;\n"
    "    pixel = vec4(on_screen(mix(sky(-back), light, exp(-length(place) / 400.0))), paint.a);\n"
    "}\n";

// With all of the level before the plane cut away, a solid's far side is seen from within, and fills its outline.
static const char section_fragment[] =
    "in vec3 place, normal, grid, grid_normal;\n"
    "uniform vec4 colour;\n"
    "uniform int finish;\n"
    "uniform float ruling;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    float depth = dot(place, lens[2]) - plane;\n"
    "    vec3 face = cross(dFdx(place), dFdy(place));\n"
    "    bool within = dot(face, normal) * dot(face, lens[2]) > 0.0;\n"
    "    bool level = finish == 1 || finish == 2;\n"
    "    vec2 across = (grid * lens).xy, width = fwidth(across);\n"
    "    vec2 line = (1.0 - min(abs(fract(across - 0.5) - 0.5) / width, 1.0)) * max(1.0 - 8.0 * width, 0.0);\n"
    "    if (level ? depth < 0.0 : (finish == 3 || finish == 4) && !within) discard;\n"
    "    vec3 paint = level ? colour.rgb * 0.82 * (1.0 - ruling * max(line.x, line.y)) : colour.rgb;\n"
    "    pixel = vec4(level && !within ? mix(PAPER, paint, 0.25) : paint, colour.a);\n"
    "}\n";

#endif
