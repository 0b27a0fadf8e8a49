#include "bench/result.hpp"

#include <doctest/doctest.h>

namespace tessera::bench {

namespace {

using enum PeerResult::Outcome;

Result timed_against(std::vector<PeerResult> peers) { return {"work", Timing{10}, false, std::move(peers)}; }

TEST_CASE("the ratio is against the fastest peer whose picture agrees") {
    const Result result = timed_against({{"slow", Agrees, "", Timing{80}, 0.5},
                                         {"wrong", Differs, "differs", Timing{5}, 9},
                                         {"fast", Agrees, "", Timing{30}, 1.5},
                                         {"plain", Lacks, "lacks tessellation"}});
    CHECK(ratio(result) == 3);
    CHECK(fastest_peer(result)->name == "fast");
    CHECK(least_difference(result) == 0.5);
    CHECK(fault_of(result).empty());
}

TEST_CASE("a picture that no peer confirms is a fault, and leaves the run without a mean") {
    const Result right = timed_against({{"peer", Agrees, "", Timing{20}}});
    const Result doubted = timed_against({{"a", Differs, "differs", Timing{20}}, {"b", Failed, "failed"}});
    CHECK(fault_of(doubted) == "no peer confirms the picture: a differs; b failed");
    CHECK_FALSE(ratio(doubted));
    CHECK_FALSE(geometric_mean(std::vector{right, doubted}));

    Result blank = right;
    blank.blank = true;
    CHECK(fault_of(blank) == "Tessera's picture is blank");
    CHECK_FALSE(ratio(blank));
}

TEST_CASE("the driver has a ratio of its own, and is no peer") {
    Result result = timed_against({{"peer", Agrees, "", Timing{60}, 1}});
    CHECK_FALSE(ratio(through_driver(result)));
    result.driver = {"driver", Agrees, "", Timing{12}, 0};
    CHECK(ratio(result) == 6);
    CHECK(ratio(through_driver(result)) == 5);
    CHECK(least_difference(result) == 1);

    Result unconfirmed = result;
    unconfirmed.peers[0] = {"peer", Differs, "differs", Timing{60}};
    CHECK(fault_of(unconfirmed) == "no peer confirms the picture: peer differs");
    result.driver = {"driver", Differs, "differs", Timing{12}};
    CHECK(fault_of(result) == "Tessera's driver differs");
}

TEST_CASE("rows that no peer can draw are no fault, and stay out of the mean") {
    const std::vector results{timed_against({{"peer", Agrees, "", Timing{20}}}), timed_against({}),
                              timed_against({{"peer", Lacks, "lacks tessellation"}}),
                              timed_against({{"peer", Agrees, "", Timing{80}}})};
    CHECK(geometric_mean(results).value() == doctest::Approx(4));
}

}  // namespace

}  // namespace tessera::bench
