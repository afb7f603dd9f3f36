# The README's samples are examples, to the letter, and each fits on a page.
file(READ README.md readme)

function(check_sample path most_lines)
    file(READ ${path} example)
    string(FIND "${readme}" "```c\n${example}```" place)
    if(place EQUAL -1)
        message(SEND_ERROR "README.md has no code block with the text of ${path}")
    endif()

    string(REGEX MATCHALL "\n" lines "${example}")
    list(LENGTH lines count)
    if(count GREATER most_lines)
        message(SEND_ERROR "${path} has ${count} lines, and may have ${most_lines}")
    endif()
endfunction()

check_sample(demo/examples/first.c 60)
check_sample(demo/examples/load.c 50)
