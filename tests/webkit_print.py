"""Prints pages to PDF with WebKitGTK, whose WebDriver cannot print. It runs in Debian's own Python, which has GTK.

python3 webkit_print.py COOKIE MARGIN_IN_MM ADDRESS FILE [ADDRESS FILE ...]
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1", "Soup": "3.0"})
from gi.repository import GLib, Gtk, Soup, WebKit2  # noqa: E402


def print_page(view, address, file, margin):
    loop = GLib.MainLoop()
    loading = view.connect("load-changed", lambda _, step: step == WebKit2.LoadEvent.FINISHED and loop.quit())
    view.load_uri(address)
    loop.run()
    view.disconnect(loading)

    settings = Gtk.PrintSettings()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(file).as_uri())
    paper = Gtk.PageSetup()
    paper.set_paper_size(Gtk.PaperSize.new(Gtk.PAPER_NAME_A4))
    for set_margin in (paper.set_top_margin, paper.set_right_margin, paper.set_bottom_margin, paper.set_left_margin):
        set_margin(margin, Gtk.Unit.MM)
    job = WebKit2.PrintOperation(web_view=view, print_settings=settings, page_setup=paper)
    job.connect("finished", lambda _: loop.quit())
    job.print_()
    loop.run()


def main(cookie, margin, *jobs):
    view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_ephemeral())
    window = Gtk.Window(child=view, default_width=1280, default_height=800)
    window.show_all()
    loop = GLib.MainLoop()
    session = Soup.Cookie.parse(f"{cookie}; Path=/", GLib.Uri.parse(jobs[0], GLib.UriFlags.NONE))
    view.get_context().get_cookie_manager().add_cookie(session, None, lambda *_: loop.quit())
    loop.run()
    for address, file in zip(jobs[::2], jobs[1::2], strict=True):
        print_page(view, address, file, float(margin))


if __name__ == "__main__":
    main(*sys.argv[1:])
