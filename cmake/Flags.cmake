# The language level, the warnings, and the flag that keeps results the same to the bit.
function(amble_compile target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 $<$<BOOL:${AMBLE_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wundef -Wvla
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
    endif()
endfunction()
