<?xml version="1.0" encoding="UTF-8"?>
<!-- Beechcraft 1900D. See docs/reference/types.md. -->
<PropertyList>
  <name>B190</name>
  <model>AI/Aircraft/b1900d/Models/B1900D.xml</model>
  <model-origin>
    <forward-m>1.58</forward-m>
    <up-m>2.31</up-m>
  </model-origin>
  <length-m>17.79</length-m>
  <span-m>17.35</span-m>
  <nose-gear-forward-m>8.45</nose-gear-forward-m>
  <main-gear-forward-m>0.98</main-gear-forward-m>
  <gear-track-m>5.27</gear-track-m>
  <wing-tip> <forward-m>2.12</forward-m> <right-m>8.57</right-m> <up-m>1.77</up-m> </wing-tip>
  <tail-cone> <forward-m>-7.68</forward-m> <up-m>2.76</up-m> </tail-cone>
  <roof-m>3.36</roof-m> <belly-m>1.23</belly-m>
  <min-speed-kt>88</min-speed-kt>
  <approach-speed-kt>103</approach-speed-kt>
  <cruise-speed-kt>270</cruise-speed-kt>
  <max-speed-kt>290</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>2400</climb-fpm>
  <descent-fpm>2000</descent-fpm>
  <ceiling-ft>35000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>15</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <endurance-h>5.5</endurance-h>
  <hit-points>70</hit-points>
</PropertyList>
