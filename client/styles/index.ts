import '@fontsource/fusion-pixel-12px-proportional-sc';
import './tokens.css';
import './base.css';
import './controls.css';
import './frames.css';
import './states.css';
