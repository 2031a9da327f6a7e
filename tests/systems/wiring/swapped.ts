import { daylight, type Frame, type Prepared } from 'tidelight';

export const wire = (frame: Frame, { air, cloudShadow, skyLight }: Prepared) =>
  daylight(frame, { air, cloudShadow: skyLight, skyLight: cloudShadow });
