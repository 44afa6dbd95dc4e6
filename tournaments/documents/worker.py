"""Sets one document and ends. Typst keeps about 100 MB for each long document, which a server would not get back."""

import pickle
import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    # The computer's own fonts are for scripts that ours lack, such as Chinese.
    fonts = typst.Fonts(include_embedded_fonts=False, font_paths=[Path(__file__).with_name("fonts")])
    try:
        pickle.dump(typst.compile(**pickle.load(sys.stdin.buffer), font_paths=fonts), sys.stdout.buffer)
    except typst.TypstError as error:
        sys.exit(error.diagnostic)
