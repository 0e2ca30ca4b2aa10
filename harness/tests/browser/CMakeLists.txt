# Tests report.html in each browser that is installed. The scripts run from a copy in the build
# directory, beside the packages that the test browser.install downloads.
find_program(QUADPROOF_NODE node)
find_program(QUADPROOF_NPM npm)
find_program(QUADPROOF_BROWSER_chrome NAMES chromium chromium-browser google-chrome)
find_program(QUADPROOF_BROWSER_firefox NAMES firefox firefox-esr)
if(NOT QUADPROOF_NODE OR NOT QUADPROOF_NPM OR NOT (QUADPROOF_BROWSER_chrome OR QUADPROOF_BROWSER_firefox))
    message(STATUS "The browser tests need Node.js 26, and Chromium or Firefox")
    return()
endif()

foreach(file package.json package-lock.json fixture.js report_test.js)
    configure_file(${file} ${file} COPYONLY)
endforeach()
add_test(NAME browser.install COMMAND ${QUADPROOF_NPM} ci --no-audit --no-fund --prefer-offline)
set_tests_properties(browser.install PROPERTIES LABELS browser FIXTURES_SETUP browser-packages)

foreach(browser chrome firefox)
    if(QUADPROOF_BROWSER_${browser})
        add_test(NAME browser.report.${browser} COMMAND ${QUADPROOF_NODE} report_test.js
            $<TARGET_FILE:quadproof_cli> ${browser} ${QUADPROOF_BROWSER_${browser}})
        set_tests_properties(browser.report.${browser} PROPERTIES
            LABELS browser FIXTURES_REQUIRED browser-packages)
    endif()
endforeach()
