import json

from playwright.sync_api import expect

from seqsg2sl_core.paths import RESULTS


def test_the_page_shows_the_published_results(open_page):
    mason = json.loads(RESULTS.read_text())["splits"]["test"]["systems"]["mason"]
    tab = open_page("#tab=results").locator("#tab-results")
    expect(tab.locator(".results-bar").first).to_have_text(f"mason{mason['SLEU 0.5']['mean']:.4f}")
    tab.get_by_label("Measure").select_option("rules kept")
    expect(tab.locator(".results-bar").first).to_have_text(f"mason{mason['rules kept']['mean']:.4f}")
    tab.get_by_text("Table 2.").click()
    expect(tab.get_by_role("row", name="test as published 0.9998 0.1665 0.0344 0.0039").first).to_be_visible()
    assert tab.locator("img").evaluate_all("images => images.map(image => image.naturalWidth > 500)") == [True, True]
