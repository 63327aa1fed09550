from lossanim.cli import main

raise SystemExit(main())
